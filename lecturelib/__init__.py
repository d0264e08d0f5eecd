"""The helper package of a course on linear models. `docs/library.md` lists what is in it.

The maths needs only numpy, and is best read in this order:

    arrays        names for the shapes of arrays, and checks on what a caller passes
    activations   the sigmoid and the softmax
    features      the column of ones, polynomial features and standardisation
    losses        squared error and cross-entropy, with their gradients
    descent       gradient descent
    fit           least squares, ridge, the lasso, logistic and softmax regression
    metrics       accuracy, precision, recall and the rest
    validation    train–test splits, and folds for cross-validation

`datasets` has the course's data, and `plots` its pictures, in the colours of `style`.

Sliders, exercises and the commands are the work of `lessonkit`, which knows no subject. `course`
and `diagnoses` describe this course to it, and `live`, `exercises`, `picker`, `cli` and `jupyter`
join the two in a few lines each. `contents` lists the files that are installed.
"""

__all__: list[str] = []
