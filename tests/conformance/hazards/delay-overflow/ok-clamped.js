const LONGEST = 2 ** 31 - 1;
function wait(task, delay) {
  if (delay > LONGEST) setTimeout(wait, LONGEST, task, delay - LONGEST);
  else setTimeout(task, delay);
}
export const yearly = (task) => wait(task, 365 * 24 * 60 * 60 * 1000);
