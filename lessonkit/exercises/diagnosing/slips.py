"""What to say of each kind of slip that `_edits.py` can undo. `{}` is the code at fault.

Where edits of two kinds would both mend a function, the earlier kind here is the one named. The
words point at the fault, and leave the mending to the student.
"""

SLIPS = {
    "early return": "This `return` is inside the loop, so only the first iteration runs.",
    "outside name": "{} is not an argument, and nothing in your function sets it. A function "
    "should work from what it is given, and not from the notebook's variables.",
    "ones twice": "{} adds a column of ones to a matrix that does not need another.",
    "power": "In {} you need a power, and that is not Python's sign for one.",
    "product": "{} is the wrong kind of product: `*` multiplies entry by entry, while `@` is "
    "the dot product or matrix product, which also adds the products up.",
    "overwritten": "Each time this line runs, `=` throws away the old value. Build on it.",
    "piled up": "This line builds on the old value, where it should replace it.",
    "outside the loop": "This line is outside the loop, but is needed in every iteration.",
    "not updated": "{} compares with the best so far, but that is never brought up to date.",
    "nested loops": "One loop inside another visits every possible pair. You want the two to move "
    "along together.",
    "labels as rows": "{} uses the labels, 0 and 1, as row numbers. To select rows you need a "
    "Boolean mask, which is made of True and False.",
    "copied size": "The number {} fits only some inputs. Take it from the arguments.",
    "off by one": "{} is out by one. Python counts from 0, and stops just short of a range's end.",
    "wrong size": "{} counts the wrong thing.",
    "axis": "{} has the wrong axis. `axis=0` runs down the columns, and `axis=1` along the rows.",
    "no axis": "{} must work on each row or each column by itself, and give a result that lines "
    "up with them. Look at `axis` and `keepdims`.",
    "list": "{} is a Python list, and not an array. With lists, `+` joins, and `*` repeats the "
    "very same items.",
    "truncated": "{} holds whole numbers only, so fractions are cut off.",
    "rows for columns": "{} mixes up rows and columns. The first index picks a row.",
    "brackets": "Python doesn't group {} as the formula does. It works out `**` first, then `*`, "
    "`/` and `@` from left to right, then `+` and `-`. Look at the brackets.",
    "comparison": "{} is not the right comparison. Think about which side counts, and about a tie.",
    "extra term": "{} has a term or a factor too many.",
    "wrong name": "{} is the wrong variable here.",
    "not kept": "This line works out a value, but doesn't keep it where it is needed next.",
    "swapped": "In {}, two things are in the wrong order.",
    "sign": "There is a wrong sign in {}.",
    "transpose": "The rows and columns of {} are the wrong way round here. Check your transposes.",
    "extra step": "{} does an operation that doesn't belong in the formula.",
    "wrong function": "{} calls the wrong function.",
    "outside the call": "In {}, the function's brackets close too soon, and enclose too little.",
    "inside the call": "In {}, the function is applied too late: its brackets enclose too much.",
    "added for joined": "{} adds two arrays entry by entry. They should be joined end to end.",
    "operator": "{} has the wrong operator.",
    "option": "{} has an option that changes the answer.",
    "one-hot": "{} holds the labels as class numbers, and here you need their one-hot encoding.",
    "not called": "{} is a function that is never called: it needs its brackets.",
    "copied value": "The fixed number {} stands where an argument belongs.",
    "number": "{} is the wrong number here.",
    "order of lines": "This line and the one above it are in the wrong order.",
    "no bias": "Slicing from 1 leaves out the bias, and here it is needed.",
    "every row": "In {}, the `:` selects every row, but each example needs only its own row.",
    "extra part": "{} picks out a part, and all of it is needed.",
    "inside the loop": "This line runs in every iteration of the loop, but belongs outside it.",
    "extra line": "This line spoils a result that is right without it.",
    "no ones": "{} needs a column of ones here, for the bias to multiply.",
    "part": "Only a part of {} is wanted here.",
    "flat": "{} has the wrong shape here: a column, (N, 1), and a flat array, (N,), differ.",
    "not a probability": "{} is a score, and here you need a probability.",
    "not summed": "{} is still many separate numbers here, and they need combining.",
    "not averaged": "{} is a sum, and here you need a mean.",
    "complement": "{} is the complement: the probability or proportion of the opposite outcome.",
    "upside down": "{} is the reciprocal of what you need: swap its numerator and denominator.",
    "not rounded": "{} holds fractions, and they are cut off or kept where they need rounding.",
    "lost step": "The formula applies one more operation to {} at this point.",
    "lost number": "The formula has a constant next to {}, which your code leaves out.",
    "lost term": "A term or a factor is missing next to {}.",
    "wrong part": "{} is not the quantity that the formula needs here.",
}
