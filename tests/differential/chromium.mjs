// Runs many small programs in one Chromium page, each in a frame of its own.
import { launchChromium } from '../conformance/real.mjs';

/** Runs in the page. */
async function replaceFrame() {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true });
  document.body.replaceChildren(frame);
  // The first use of an API is slow, and so is a new frame's set-up: neither should count as the program's lag.
  const inner = frame.contentWindow;
  new inner.MessageChannel().port1.close();
  inner.document.createElement('button').click();
  await inner.scheduler.postTask(() => {}, { priority: 'background', delay: 5 });
}

/** Runs in the page. Ends once a wait that outlasts all pending work has passed with nothing new. */
async function runInFrame(source) {
  const inner = document.querySelector('iframe').contentWindow;
  let printed = '';
  let activity = 0;
  let longestDelay = 0;
  inner.console.log = (...values) => {
    activity++;
    printed += `${values.map(String).join(' ')}\n`;
  };
  const watch = (owner, name) => {
    const original = owner[name].bind(owner);
    owner[name] = (...values) => {
      activity++;
      if (typeof values[1] === 'number') longestDelay = Math.max(longestDelay, values[1]);
      return original(...values);
    };
  };
  for (const name of ['setTimeout', 'setInterval', 'clearInterval', 'requestAnimationFrame']) watch(inner, name);
  watch(inner.scheduler, 'postTask');

  inner.document.head.append(Object.assign(inner.document.createElement('script'), { textContent: source }));
  for (let before; before !== activity;) {
    before = activity;
    // Nested timers are clamped to 4 ms, and an interval may tick without a print.
    const waitMs = (longestDelay + 5) * (source.includes('setInterval') ? 2 : 1);
    await new Promise((done) => setTimeout(done, waitMs));
    if (source.includes('requestAnimationFrame')) await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: 'background' });
  }
  return printed;
}

export async function openChromium() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  return {
    /** What each of `runs` runs printed. */
    async run(source, runs) {
      const outcomes = [];
      while (outcomes.length < runs) {
        await page.evaluate(replaceFrame);
        outcomes.push(await page.evaluate(runInFrame, source));
      }
      return outcomes;
    },
    close: () => browser.close(),
  };
}
