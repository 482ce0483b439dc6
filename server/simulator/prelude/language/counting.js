// The jump that a loop which only counts makes: see `src/instrument/counting.rs`.
'use strict';
const kernel = require('kernel');

/** Counting this far takes long enough to matter. */
const LONG_COUNT = 100_000;
/** How many rounds V8 gets through in a millisecond: at best, and at worst. */
const ROUNDS_PER_MS = [8_000_000, 50_000];
/** The rounds of the loop that ran last, with those of the loops in it. */
let lastRounds = 0;
let lastEnd;

/** Gives the counter, moved to just before `end` if that is far. */
function skip(counter, direction, end, isNested) {
  if (!Number.isSafeInteger(counter) || !Number.isFinite(end)) return counter;
  const left = Math.floor((end - counter) * direction) - 1;
  const rounds = left * (isNested ? lastRounds + 1 : 1);
  if (end !== lastEnd || rounds > lastRounds) [lastRounds, lastEnd] = [rounds, end];
  if (rounds < LONG_COUNT) return counter;
  kernel.block(Math.floor(rounds / ROUNDS_PER_MS[0]), Math.ceil(rounds / ROUNDS_PER_MS[1]));
  return counter + left * direction;
}

module.exports = { skip };
