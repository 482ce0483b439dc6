// Finds out whether the lens of each async function gets through it.
// A timeline does not tell a return from a rejection or an endless wait, so the function is simulated
// with prints at its exits.
import ts from 'typescript';
import { REQUEST_FAILED } from '../support/server.mjs';

const [THREW, LEFT] = ['survey: threw ', 'survey: left'];
const OPENING = ' try { ';
const CLOSING = ` } catch (e) { console.log('${THREW}' + e); throw e; } finally { console.log('${LEFT}'); } `;

export const OUTCOMES = ['answer', 'stop', 'crash', 'endless wait', 'refusal'];

/** @typedef {{ outcome: string, reason?: string, at?: number }} Result */

/** Those that are not inside another async function, whose lens covers them. @param {ts.Node} node @returns {ts.FunctionLikeDeclaration[]} */
function asyncFunctions(node) {
  if (ts.isFunctionLike(node) && node.body && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async) return [node];
  const found = [];
  node.forEachChild((child) => void found.push(...asyncFunctions(child)));
  return found;
}

/** Keeps every line where it was. @param {string} text @param {ts.ConciseBody} body */
function withProbes(text, body) {
  const inner = ts.isBlock(body) ? body.getText() : `return (${body.getText()});`;
  return `${text.slice(0, body.getStart())}{${OPENING}${inner}${CLOSING}}${text.slice(body.end)}`;
}

/** @param {any} timeline @param {any} order @returns {Result} */
function judgeOrder(timeline, order) {
  const prints = order.steps.flatMap((step) => step.print?.text ?? []);
  const left = prints.lastIndexOf(LEFT);
  if (prints[left - 1]?.startsWith(THREW)) return { outcome: 'crash', reason: prints[left - 1].slice(THREW.length) };
  if (left >= 0) return { outcome: 'answer' };
  if (order.truncated) return { outcome: 'stop', reason: 'The timeline is cut short before the function ends' };
  const ending = order.steps.at(-1)?.text ?? '';
  if (order.exitCode !== 0) return { outcome: 'crash', reason: ending };
  const stop = timeline.caveats.findLast(({ message }) => !/^Assumes|it is assumed|^The runtime words/.test(message));
  if (ending.startsWith('Nothing is left'))
    return { outcome: 'endless wait', reason: 'The run ends while the function still waits' };
  return { outcome: 'stop', reason: stop?.message ?? ending, at: stop?.line };
}

/** @param {import('../support/document.mjs').Document} document @param {ts.ConciseBody} body @param {object} target @returns {Promise<Result>} */
async function judge(document, body, target) {
  try {
    document.change({ text: withProbes(document.text, body) });
    const timeline = await document.request('looplens/timeline', { target });
    const results = timeline.orders.map((order) => judgeOrder(timeline, order));
    return (
      results.find((it) => it.outcome === 'answer') ??
      results[0] ?? { outcome: 'stop', reason: timeline.caveats.at(-1)?.message }
    );
  } catch (error) {
    if (error.code !== REQUEST_FAILED) throw error;
    return { outcome: 'refusal', reason: error.message };
  }
}

/** @param {import('../support/document.mjs').Document} document @returns {Promise<(Result & { line: number, name: string, hasLens: boolean })[]>} */
export async function surveyFunctions(document) {
  const source = ts.createSourceFile(document.uri, document.text, ts.ScriptTarget.Latest, true);
  const lenses = (await document.request('textDocument/codeLens')) ?? [];
  const targets = lenses.map((lens) => lens.command.arguments[1]).filter((target) => target?.kind === 'function');
  const results = [];
  for (const node of asyncFunctions(source)) {
    const target = targets.find(({ position }) => {
      const offset = source.getPositionOfLineAndCharacter(position.line, position.character);
      return offset >= node.getStart() && offset < node.body.getStart();
    });
    // A function that shows no lens can still be simulated, so it is judged too.
    const position = document.positionAt(node.getStart());
    const result = await judge(document, node.body, target ?? { kind: 'function', position });
    const name = ts.getNameOfDeclaration(node)?.getText() ?? '(anonymous)';
    results.push({ ...result, name, line: position.line + 1, hasLens: Boolean(target) });
  }
  return results;
}
