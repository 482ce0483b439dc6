// Random choices that depend on a seed alone.
import { createHash } from 'node:crypto';

export class Dice {
  #rolls = 0;

  constructor(seed) {
    this.seed = seed;
  }

  #fraction() {
    return createHash('sha1').update(`${this.seed} ${this.#rolls++}`).digest().readUInt32BE() / 2 ** 32;
  }

  chance(probability) {
    return this.#fraction() < probability;
  }

  between(least, most) {
    return least + Math.floor(this.#fraction() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** Calls one `make` of the `[weight, make]` pairs. A weight of `false` rules its pair out. */
  choose(options) {
    let left = this.#fraction() * options.reduce((sum, [weight]) => sum + weight, 0);
    return options.find(([weight]) => (left -= weight) < 0)[1]();
  }
}
