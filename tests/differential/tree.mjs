// A program as a tree of source fragments: how it is built, written out and made smaller.

const fragment =
  (role) =>
  (texts, ...holes) => ({ role, parts: texts.flatMap((text, i) => (i < holes.length ? [text, holes[i]] : [text])) });

/** Template tags. A hole holds text or another tree. */
export const statement = fragment('statement');
export const value = fragment('value');
export const promise = fragment('promise');
export const piece = fragment('piece');

/** Lists, from which any item may be dropped. */
export const lines = (parts) => ({ role: 'lines', parts });
export const links = (parts) => ({ role: 'links', parts });

const isTree = (part) => typeof part === 'object';

function flatten(tree) {
  if (!isTree(tree)) return String(tree);
  const texts = tree.parts.map(flatten);
  return tree.role === 'lines' ? `\n${texts.join('\n')}\n` : texts.join('');
}

/** Indented source text, with one statement to a line. */
export function render(tree) {
  let depth = 0;
  const indent = (line) => {
    if (line.startsWith('}')) depth--;
    const indented = `${'  '.repeat(depth)}${line}\n`;
    if (line.endsWith('{')) depth++;
    return indented;
  };
  return flatten(tree).split('\n').filter(Boolean).map(indent).join('');
}

function* descendants(tree) {
  for (const part of tree.parts.filter(isTree)) {
    yield part;
    yield* descendants(part);
  }
}

const STAND_INS = { statement: ['lines'], value: ['value', 'promise'], promise: ['promise'] };
const SIMPLEST = { value: value`0`, promise: promise`Promise.resolve()` };

/** Every tree that is one cut smaller, the boldest cuts first. Some are not valid JavaScript. */
export function* smallerTrees(tree) {
  const withPart = (i, ...parts) => ({ ...tree, parts: tree.parts.toSpliced(i, 1, ...parts) });
  if (tree.role === 'lines' || tree.role === 'links') {
    for (const i of tree.parts.keys()) yield withPart(i);
  }
  const simplest = SIMPLEST[tree.role];
  if (simplest && flatten(simplest).length < flatten(tree).length) yield simplest;
  for (const inner of descendants(tree)) {
    if (STAND_INS[tree.role]?.includes(inner.role)) yield inner;
  }
  for (const [i, part] of tree.parts.entries()) {
    if (isTree(part)) for (const smaller of smallerTrees(part)) yield withPart(i, smaller);
  }
}
