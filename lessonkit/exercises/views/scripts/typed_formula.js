// Reads a typed formula as a function of a point, such as {w: 1, x: 2}. It is never run as code.
import { tokensOf, Unreadable } from "./formula_tokens.js";

const LONGEST = 300; // characters

// Returns its `readings`, or else a `problem` to tell the student. Handwriting makes plain whether
// 1/2x is 1/(2x), and whether e^-yz is e^(-yz). Typing does not, so each is read both ways.
export function readFormula(typed, variables, synonyms) {
  try {
    if (typed.length > LONGEST) throw new Unreadable("That is too long. Give the formula alone.");
    const tokens = tokensOf(typed, variables, synonyms);
    if (tokens.length === 0) throw new Unreadable("Type a formula, such as `2x^2 - log(1 + x)`.");
    const readings = [true, false].flatMap((wideDivisor) =>
      [true, false].map((wideExponent) => new Parser(tokens, wideDivisor, wideExponent).whole()),
    );
    return { readings };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.message };
    throw error;
  }
}

const OPERATIONS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};
const combine = (sign, left, right) => (point) => OPERATIONS[sign](left(point), right(point));

// Recursive descent: each method reads one kind of expression, and returns it as a function.
class Parser {
  #tokens;
  #next = 0;
  #insideBars = false;

  constructor(tokens, wideDivisor, wideExponent) {
    this.#tokens = tokens;
    this.wideDivisor = wideDivisor;
    this.wideExponent = wideExponent;
  }

  whole() {
    const formula = this.sum();
    if (this.#sees(")")) throw new Unreadable("A bracket is closed that was never opened.");
    if (this.#next < this.#tokens.length) throw this.#unexpected();
    return formula;
  }

  sum() {
    let formula = this.product();
    while (this.#sees("+", "-")) formula = combine(this.#take().type, formula, this.product());
    return formula;
  }

  product() {
    let formula = this.signed(() => this.power());
    while (this.#sees("*", "/") || this.#seesAFactor()) {
      const sign = this.#seesAFactor() ? "*" : this.#take().type;
      const isWide = sign === "/" && this.wideDivisor;
      const right = this.signed(() => (isWide ? this.sideBySide() : this.power()));
      formula = combine(sign, formula, right);
    }
    return formula;
  }

  signed(read) {
    if (!this.#sees("+", "-")) return read();
    return combine(this.#take().type, () => 0, this.signed(read));
  }

  // Factors with no sign between them, as in 2p(1 - p), or with `onlyLetters` as in 2wx.
  sideBySide(onlyLetters = false) {
    let formula = this.power();
    while (onlyLetters ? this.#sees("variable") : this.#seesAFactor()) {
      formula = combine("*", formula, this.power());
    }
    return formula;
  }

  power() {
    const isE = this.#tokens[this.#next]?.value === Math.E;
    const base = this.atom();
    if (!this.#sees("^")) return base;
    this.#take();
    const readExponent = () =>
      isE && this.wideExponent && !this.#sees("(") ? this.sideBySide(true) : this.power();
    return combine("^", base, this.signed(readExponent));
  }

  atom() {
    if (this.#sees("(")) return this.bracketed()[0];
    if (!this.#sees("number", "variable", "function", "frac", "|")) throw this.#unexpected();
    const token = this.#take();
    if (token.type === "variable") return (point) => point[token.name];
    if (token.type === "frac") return combine("/", this.atom(), this.atom());
    if (token.type === "function") return this.call(token.apply);
    if (token.type === "|") return this.absoluteValue();
    if (!token.isNamed && this.#sees("number") && !this.#tokens[this.#next].isNamed) {
      throw new Unreadable("Two numbers stand side by side. Put a sign between them.");
    }
    return () => token.value;
  }

  call(apply) {
    const takesSeveral = apply === Math.max || apply === Math.min;
    const takesNumberAlone = this.#sees("number") && !this.wideExponent; // log 2x may be x log 2
    const formulas = this.#sees("(")
      ? this.bracketed(takesSeveral)
      : [this.signed(() => (takesNumberAlone ? this.power() : this.sideBySide(true)))];
    return (point) => apply(...formulas.map((formula) => formula(point)));
  }

  // The formulas between a pair of brackets. There is only one, unless commas are allowed.
  bracketed(allowCommas = false) {
    const wasInsideBars = this.#insideBars;
    this.#insideBars = false;
    const formulas = [];
    do {
      this.#take();
      formulas.push(this.sum());
    } while (allowCommas && this.#sees(","));
    this.#close(")", "A bracket is opened and never closed.");
    this.#insideBars = wasInsideBars;
    return formulas;
  }

  absoluteValue() {
    const wasInsideBars = this.#insideBars;
    this.#insideBars = true;
    const formula = this.sum();
    this.#close("|", "A | is opened and never closed.");
    this.#insideBars = wasInsideBars;
    return (point) => Math.abs(formula(point));
  }

  #sees(...types) {
    return types.includes(this.#tokens[this.#next]?.type);
  }

  #seesAFactor() {
    if (this.#sees("|")) return !this.#insideBars;
    return this.#sees("number", "variable", "function", "frac", "(");
  }

  #take() {
    return this.#tokens[this.#next++];
  }

  #close(sign, ifMissing) {
    if (this.#next === this.#tokens.length) throw new Unreadable(ifMissing);
    if (!this.#sees(sign)) throw this.#unexpected();
    this.#take();
  }

  #unexpected() {
    const token = this.#tokens[this.#next];
    if (!token) return new Unreadable("The formula stops too soon.");
    return new Unreadable(`We did not expect “${token.type}” where it stands.`);
  }
}
