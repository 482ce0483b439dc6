// Generates what every runtime has: bodies, promises, thenables, async functions and async generators.
import { lines, links, piece, promise, statement, value } from './tree.mjs';

const some = (count, make) => Array.from({ length: count }, make);

export function anyStatement(scope) {
  const { dice, plan, canAwait } = scope;
  if (!scope.hasRoom) return scope.print('log');
  return dice.choose([
    [2, () => scope.print('log')],
    [5, () => startChain(scope, () => chain(scope))],
    [3, () => startChain(scope, () => asyncCall(scope))],
    [0.7, () => storePromise(scope)],
    [0.5, () => lateHandler(scope)],
    [1.2, () => queuedRequests(scope)],
    [!canAwait && 1, () => startChain(scope, () => asyncCall(scope, forAwait))],
    [plan.printsCounter && 1, () => statement`count ${dice.pick(['+= 10', '*= 2', '= 0'])};`],
    [plan.printsCounter && 0.5, () => statement`if (count % 2 === 0) {${lines([anyStatement(scope.inner())])}}`],
    [plan.hasGate && 1.5, () => statement`openGate(${scope.fresh()});`],
    [canAwait && 12, () => catching(scope, awaiting)],
    [canAwait && 2, () => catching(scope, forAwait)],
    [2.5, () => plan.host.microtask(scope)],
    [scope.affords(1) && 9, () => plan.host.macrotask(scope)],
    ...plan.host.statements(scope),
  ]);
}

function moreStatements(scope) {
  const most = scope.canAwait ? 3 : 2;
  const count = scope.hasRoom ? scope.dice.between(scope.canAwait ? 1 : 0, most - (scope.depth > 1)) : 0;
  return some(count, () => anyStatement(scope));
}

const throwing = (scope) => statement`throw ${scope.error()};`;

/** The body of a callback that the host calls. It starts with a print. */
export function callback(outer, label, ...shown) {
  const scope = outer.inner();
  const parts = [scope.print(label, ...shown), ...moreStatements(scope)];
  return lines(scope.dice.chance(scope.plan.uncaughtShare) ? [...parts, throwing(scope)] : parts);
}

/** The body of a function whose result settles a promise. */
function settlingBody(scope, first, middle = moreStatements) {
  const parts = [first, ...middle(scope)];
  const ending = scope.dice.choose([
    [5, () => []],
    [4, () => [statement`return ${anyValue(scope)};`]],
    [scope.canAwait && 1, () => [statement`return await ${anyValue(scope)};`]],
    [1.2, () => [throwing(scope)]],
  ]);
  return lines([...parts, ...ending]);
}

function anyValue(scope) {
  const { dice, plan, hasRoom } = scope;
  return dice.choose([
    [4, () => value`${scope.fresh()}`],
    [0.5, () => value`${dice.pick(['null', 'undefined'])}`],
    [2, () => promise`Promise.resolve(${scope.fresh()})`],
    [hasRoom && 4, () => anyPromise(scope.inner())],
    [hasRoom && 1.5, () => thenable(scope.inner())],
    [scope.has('stored') && 2, () => value`${scope.earlier('stored')}`],
    [plan.hasGate && 1, () => promise`gate`],
  ]);
}

/** A statement that calls `code` now, or from some queue. */
function soonOrLater(scope, code) {
  return scope.dice.choose([
    [3, () => code],
    [1, () => statement`Promise.resolve().then(() => {${lines([code])}});`],
    [1, () => scope.plan.host.microtask(scope, lines([code]))],
    [scope.affords(1) && 2, () => scope.plan.host.defer(scope, lines([code]))],
  ]);
}

function settle(scope) {
  const call = scope.dice.choose([
    [5, () => statement`resolve(${anyValue(scope)});`],
    [1, () => statement`reject(${scope.error()});`],
  ]);
  const parts = [soonOrLater(scope, call)];
  if (scope.dice.chance(0.1)) parts.push(statement`resolve(${scope.fresh()});`);
  if (scope.dice.chance(0.05)) parts.push(throwing(scope));
  return parts;
}

function thenable(scope) {
  return value`{\nthen(resolve, reject) {${lines([scope.print('thenable'), ...settle(scope)])}},\n}`;
}

function combinator(scope) {
  const { dice, plan } = scope;
  const name = dice.pick(plan.isNode10 ? ['all', 'race'] : ['all', 'race', 'allSettled', 'any']);
  const members = some(dice.pick([0, 1, 2, 2, 2, 2, 3, 3]), () => piece`${anyValue(scope)}, `);
  return promise`Promise.${name}([${links(members)}])`;
}

function asyncCall(outer, only) {
  const scope = outer.inner({ canAwait: true, isGuarded: true });
  const body = settlingBody(scope, scope.print('async'), only && (() => [catching(scope, only)]));
  return promise`(async () => {${body}})()`;
}

function promiseSource(scope) {
  const { dice, plan, hasRoom } = scope;
  const executor = (inner) => lines([...some(dice.between(0, 1), () => inner.print('executor')), ...settle(inner)]);
  return dice.choose([
    [4, () => promise`Promise.resolve(${anyValue(scope)})`],
    [1, () => promise`Promise.reject(${scope.error()})`],
    [hasRoom && 2, () => promise`new Promise((resolve, reject) => {${executor(scope.inner())}})`],
    [hasRoom && 1.5, () => asyncCall(scope)],
    [hasRoom && 1.5, () => combinator(scope.inner())],
    [scope.affords(1) && 2.5, () => plan.host.taskPromise(scope)],
  ]);
}

function reaction(outer, label, ...parameters) {
  const scope = outer.inner({ canAwait: outer.dice.chance(0.12), isGuarded: true });
  const body = settlingBody(scope, scope.print(label, ...parameters));
  return piece`${scope.canAwait ? 'async ' : ''}(${parameters.join()}) => {${body}}`;
}

const plainCatch = (scope) => piece`.catch((error) => {${lines([scope.print('catch', 'error')])}})`;

function link(scope) {
  return scope.dice.choose([
    [8, () => piece`.then(${reaction(scope, 'then', 'result')})`],
    [1, () => piece`.then(${reaction(scope, 'then', 'result')}, ${reaction(scope, 'else', 'error')})`],
    [1, () => piece`.catch(${reaction(scope, 'catch', 'error')})`],
    [2, () => piece`.finally(${reaction(scope, 'finally')})`],
    [0.4, () => piece`.then(${scope.dice.pick(['', 'null'])})`],
  ]);
}

function chain(scope) {
  const source = promiseSource(scope);
  const parts = [link(scope)];
  while (scope.hasRoom && parts.length < 4 && scope.dice.chance(0.45)) parts.push(link(scope));
  return promise`${source}${links(parts)}`;
}

const anyPromise = (scope) => (scope.hasRoom && scope.dice.chance(0.25) ? chain(scope) : promiseSource(scope));

function startChain(scope, make) {
  const [start, wantsHandler] = scope.watchingErrors(make);
  return statement`${start}${links(wantsHandler ? [plainCatch(scope)] : [])};`;
}

function storePromise(scope) {
  // Named only once it is built, so that it cannot wait for itself.
  const started = startChain(scope, () => anyPromise(scope));
  return statement`${scope.fresh('stored')} = ${started}`;
}

function lateHandler(scope) {
  const name = scope.fresh('rejected');
  const handle = statement`${name}${plainCatch(scope)};`;
  return statement`const ${name} = Promise.reject(${scope.error()});\n${soonOrLater(scope, handle)}`;
}

/** The statement that `make` gives, in a `try` if it needs one. */
function catching(scope, make) {
  const [tried, wantsHandler] = scope.watchingErrors(() => make(scope));
  if (!wantsHandler || (scope.isGuarded && scope.dice.chance(0.4))) return tried;
  const last = scope.dice.chance(0.3) ? [piece` finally {${cleanUp(scope)}}`] : [];
  return statement`try {${lines([tried])}} catch (error) {${lines([scope.print('caught', 'error')])}}${links(last)}`;
}

function cleanUp(scope) {
  const wait = scope.dice.chance(0.5) ? [statement`await ${anyValue(scope)};`] : [];
  return lines([...wait, scope.print('cleanup')]);
}

function awaiting(scope) {
  const name = scope.fresh('awaited');
  return statement`const ${name} = await ${anyValue(scope)};${lines([scope.print('resumed', name)])}`;
}

function asyncGenerator(outer) {
  const scope = outer.inner({ canAwait: true, isGuarded: true });
  const { dice } = scope;
  const step = () =>
    dice.choose([
      [5, () => statement`yield ${anyValue(scope)};`],
      [1, () => statement`count = yield ${scope.fresh()};\ncount = count || 0;`],
      [scope.hasRoom && 1.5, () => statement`yield* ${iterable(scope)};`],
      [2, () => anyStatement(scope)],
    ]);
  const steps = () => {
    const parts = some(dice.between(1, 3), step);
    return dice.chance(0.35) ? [statement`try {${lines(parts)}} finally {${cleanUp(scope)}}`] : parts;
  };
  return piece`(async function* () {${settlingBody(scope, scope.print('generator'), steps)}})()`;
}

function handWrittenIterator(outer) {
  const scope = outer.inner().repeated(2);
  const step = scope.dice.pick(['STEP', 'Promise.resolve(STEP)']);
  const result = (fields) => step.replace('STEP', `{ ${fields} }`);
  const next = piece`next() {${lines([scope.print('next')])}return ${result('value: this.left, done: this.left-- <= 0')};\n},\n`;
  const close = piece`return() {${lines([outer.print('return')])}return ${result('done: true')};\n},\n`;
  return piece`{\nleft: 2,\n[Symbol.asyncIterator]() {\nreturn this;\n},\n${next}${links([close])}}`;
}

function iterable(scope) {
  const yields = () => lines(some(2, () => statement`yield ${anyValue(scope.inner())};`));
  const closed = () => lines([scope.print('closed')]);
  return scope.dice.choose([
    [6, () => asyncGenerator(scope)],
    [2, () => piece`[${links(some(2, () => piece`${anyValue(scope)}, `))}]`],
    [1, () => piece`(function* () {\ntry {${yields()}} finally {${closed()}}\n})()`],
    [1, () => handWrittenIterator(scope)],
  ]);
}

function forAwait(outer) {
  const source = iterable(outer);
  const scope = outer.with({ depth: outer.depth + 1 }).repeated(2);
  const parts = [scope.print('item', 'item'), ...some(scope.dice.pick([0, 0, 1]), () => anyStatement(scope))];
  const exit = scope.dice.choose([
    [3, () => []],
    [2, () => [statement`break;`]],
    [1.5, () => [throwing(scope)]],
  ]);
  return statement`for await (const item of ${source}) {${lines([...parts, ...exit])}}${lines([outer.print('after loop')])}`;
}

function queuedRequests(scope) {
  const { dice } = scope;
  const name = scope.fresh('iterator');
  const generator = asyncGenerator(scope);
  const request = () => {
    const call = dice.choose([
      [6, () => piece`next(${dice.pick(['', scope.fresh()])})`],
      [2, () => piece`return(${anyValue(scope)})`],
      [1, () => piece`throw(${scope.error()})`],
    ]);
    const onStep = piece`(step) => {${lines([scope.print('step', 'step.value', 'step.done')])}}`;
    const onError = piece`(error) => {${lines([scope.repeated(0).print('refused', 'error')])}}`;
    const asked = statement`${name}.${call}.then(${onStep}, ${onError});`;
    return dice.chance(0.2) ? soonOrLater(scope, asked) : asked;
  };
  return statement`const ${name} = ${generator};${lines(some(dice.between(2, 4), request))}`;
}
