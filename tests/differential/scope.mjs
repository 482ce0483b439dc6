// The place in a program that the generator is filling, and what the whole program may still spend.
import { statement } from './tree.mjs';

const DEEPEST = 4;

export class Scope {
  depth = 0;
  /** About how often code here runs. Prints and macrotasks cost that many times. */
  times = 1;
  canAwait = false;
  /** A throw here rejects a promise or meets a `catch`. */
  isGuarded = false;
  /** Code here may have been set off by an event, so setting off another could loop. */
  isInListener = false;

  /** `plan` is shared by all the scopes of a program. */
  constructor(dice, plan) {
    this.dice = dice;
    this.plan = plan;
  }

  with(changes) {
    return Object.assign(new Scope(), this, changes);
  }

  /** The scope of a function written here. */
  inner(changes) {
    return this.with({ depth: this.depth + 1, canAwait: false, isGuarded: false, ...changes });
  }

  repeated(times) {
    return this.with({ times: this.times * times });
  }

  get hasRoom() {
    return this.depth < DEEPEST && this.plan.prints > 0;
  }

  affords(tasks) {
    return this.plan.tasks >= tasks * this.times;
  }

  spend(tasks) {
    this.plan.tasks -= tasks * this.times;
  }

  /** A number or a name that the program has not used yet. */
  fresh(prefix = '') {
    this.plan.used[prefix] = (this.plan.used[prefix] ?? 0) + 1;
    return `${prefix}${this.plan.used[prefix]}`;
  }

  /** One of the names that `fresh(prefix)` gave. */
  earlier(prefix) {
    return `${prefix}${this.dice.between(1, this.plan.used[prefix])}`;
  }

  has(prefix) {
    return prefix in this.plan.used;
  }

  error() {
    this.plan.errors++;
    return `new Error('${this.fresh('e')}')`;
  }

  /** Prints a fresh label and each expression, as a string. */
  print(label, ...expressions) {
    this.plan.prints -= this.times;
    const shown = expressions.map((expression) => `, String(${expression})`).join('');
    const counter = this.plan.printsCounter && this.dice.chance(0.3) ? ', count++' : '';
    return statement`console.log('${this.fresh(`${label} `)}'${shown}${counter});`;
  }

  /** What `make` returns, and whether a handler should follow because it holds an error. Some are left unhandled. */
  watchingErrors(make) {
    const before = this.plan.errors;
    const tree = make();
    const wantsHandler = this.dice.chance(this.plan.errors > before ? this.plan.handledShare : 0.05);
    return [tree, wantsHandler];
  }
}
