// Generates what Node and the browser add to the language: timers, messages, events and I/O.
//
// A host has `microtask`, `macrotask` and `defer` (a plain macrotask around given code), which give statements;
// `taskPromise`, a promise that a macrotask settles; `statements`, more weighted choices; and `listeners`,
// the program-wide ones.
import { callback } from './language.mjs';
import { lines, piece, promise, statement } from './tree.mjs';

const delay = (scope) => scope.dice.pick(scope.plan.delays);

/** `make`, once its macrotasks are paid for. */
const costing = (scope, tasks, weight, make) => [
  scope.affords(tasks) && weight,
  () => {
    scope.spend(tasks);
    return make();
  },
];

/** Keeps a statement that might lead back to itself from doing so for ever. */
const rationed = (code) => statement`if (rations-- > 0) ${code}`;

function timeout(scope, body) {
  const handle = scope.dice.chance(0.3) ? `${scope.fresh('timer')} = ` : '';
  return statement`${handle}setTimeout(() => {${body ?? callback(scope, 'timeout')}}, ${delay(scope)});`;
}

function interval(scope, ticks) {
  const [handle, count] = [scope.fresh('interval'), scope.fresh('ticks')];
  const stop = `if (++${count} === ${ticks}) clearInterval(${handle});`;
  const body = callback(scope.repeated(ticks), 'interval', count);
  return statement`let ${count} = 0;\nconst ${handle} = setInterval(() => {\n${stop}${body}}, ${delay(scope)});`;
}

const timers = (scope) => [
  costing(scope, 1, 8, () => timeout(scope)),
  costing(scope, 2, 1, () => interval(scope, 2)),
  costing(scope, 3, 0.4, () => interval(scope, 3)),
];

const sleep = (scope) => promise`new Promise((resolve) => setTimeout(resolve, ${delay(scope)}, ${scope.fresh()}))`;

const clearTimer = (scope) => [scope.has('timer') && 1.5, () => statement`clearTimeout(${scope.earlier('timer')});`];

const microtask = (scope, body = callback(scope, 'microtask')) => statement`queueMicrotask(() => {${body}});`;

/** A channel that carries `count` messages. The port closes on the last, or Node would never exit. */
function channel(scope, count, listen) {
  const name = scope.fresh('channel');
  const close = `if (data === ${count}) ${name}.port1.close();`;
  const handler = piece`{\n${close}${callback(scope.repeated(count), 'message', 'data')}}`;
  const posts = Array.from({ length: count }, (_, i) => `\n${name}.port2.postMessage(${i + 1});`).join('');
  return statement`const ${name} = new MessageChannel();\n${name}.port1.${listen(handler)};${posts}`;
}

const onMessageProperty = (handler) => piece`onmessage = ({ data }) => ${handler}`;

/** Choices that add a listener of one kind, and that set it off. */
function events(scope, kind, weight, listen, triggers) {
  const trigger = () => {
    scope.plan.triggers--;
    const code = statement`${scope.dice.pick(triggers)};`;
    return scope.isInListener ? rationed(code) : code;
  };
  const add = () => {
    scope.fresh(kind);
    const added = listen(scope.with({ isInListener: true }).repeated(2));
    return lines(scope.dice.chance(0.6) ? [added, trigger()] : [added]);
  };
  const canTrigger = scope.plan.triggers > 0;
  return [
    [canTrigger && scope.times === 1 && weight, add],
    [canTrigger && scope.has(kind) && 3, trigger],
  ];
}

const listener = (scope, subscribe, event, parameter, shown) =>
  statement`${subscribe}('${event}', (${parameter}) => {${lines([scope.print(event, ...shown)])}});`;

function immediate(scope, body) {
  const handle = scope.dice.chance(0.2) ? `${scope.fresh('immediate')} = ` : '';
  return statement`${handle}setImmediate(() => {${body ?? callback(scope, 'immediate')}});`;
}

function fileCall(scope, weight, make) {
  const { dice, plan } = scope;
  return costing(scope, 1, plan.fileCalls >= scope.times && weight, () => {
    plan.fileCalls -= scope.times;
    return make(dice.pick(['stat', 'readFile']), plan.isModule ? 'import.meta.filename' : '__filename');
  });
}

function onHandle(scope, prefix, method) {
  const name = scope.earlier(prefix);
  return statement`if (${name}) ${name}.${method}();`;
}

export const node = {
  delays: [[0], [0, 0, 1, 2], [0, 0, 0, 1, 5, 10], [0, 10, 10, 20], [0, 0, 50, 100], [0, 30, 100, 250]],

  microtask(scope, body) {
    if (!scope.plan.isNode10 && scope.dice.chance(0.35)) return microtask(scope, body);
    return statement`process.nextTick(() => {${body ?? callback(scope, 'tick')}});`;
  },

  defer: (scope, body) =>
    scope.dice.choose([
      costing(scope, 1, 1, () => timeout(scope, body)),
      costing(scope, 1, 1, () => immediate(scope, body)),
    ]),

  macrotask(scope) {
    const { dice, plan } = scope;
    const listen = dice.pick([onMessageProperty, (handler) => piece`on('message', (data) => ${handler})`]);
    return dice.choose([
      ...timers(scope),
      costing(scope, 1, 6, () => immediate(scope)),
      costing(scope, 1, !plan.isNode10 && 0.8, () => channel(scope, 1, listen)),
      costing(scope, 2, !plan.isNode10 && 0.4, () => channel(scope, 2, listen)),
      fileCall(scope, 5, (name, file) => statement`fs.${name}(${file}, () => {${callback(scope, name)}});`),
    ]);
  },

  taskPromise(scope) {
    const isModern = !scope.plan.isNode10;
    return scope.dice.choose([
      costing(scope, 1, 3, () => sleep(scope)),
      costing(scope, 1, 2, () => promise`new Promise((resolve) => setImmediate(resolve))`),
      costing(scope, 1, isModern && 2, () => promise`timers.setTimeout(${delay(scope)}, ${scope.fresh()})`),
      costing(scope, 1, isModern && 1, () => promise`timers.setImmediate(${scope.fresh()})`),
      fileCall(scope, isModern && 2, (name, file) => promise`fs.promises.${name}(${file}).then(() => '${name}')`),
    ]);
  },

  statements(scope) {
    const { dice } = scope;
    const listen = (inner) =>
      statement`emitter.${dice.pick(['on', 'on', 'once', 'prependListener'])}('ping', () => {${callback(inner, 'ping')}});`;
    return [
      [2, () => node.microtask(scope)],
      clearTimer(scope),
      [scope.has('timer') && 1.2, () => rationed(onHandle(scope, 'timer', 'refresh'))],
      [scope.has('timer') && 1.2, () => onHandle(scope, 'timer', dice.pick(['unref', 'unref', 'unref', 'ref']))],
      [scope.has('immediate') && 1, () => statement`clearImmediate(${scope.earlier('immediate')});`],
      [scope.has('immediate') && 0.6, () => onHandle(scope, 'immediate', 'unref')],
      ...events(scope, 'emitter', 0.8, listen, ["emitter.emit('ping')"]),
    ];
  },

  listeners: (scope) => ({
    uncaught: () => listener(scope, 'process.on', 'uncaughtException', 'error', ['error']),
    unhandled: () => listener(scope, 'process.on', 'unhandledRejection', 'error', ['error']),
    handledLate: () => listener(scope, 'process.on', 'rejectionHandled', '', []),
    end: () => listener(scope, 'process.on', scope.dice.pick(['exit', 'beforeExit']), 'code', ['code']),
  }),
};

function frame(scope, make) {
  return costing(scope, 1, scope.plan.frames >= scope.times && 4, () => {
    scope.plan.frames -= scope.times;
    return make();
  });
}

function postTask(scope) {
  const priority = scope.dice.pick(['user-blocking', 'user-visible', 'background', undefined]);
  const options = priority ? `, { priority: '${priority}' }` : '';
  return promise`scheduler.postTask(() => {${callback(scope, 'task')}}${options})`;
}

function windowMessage(scope) {
  const id = scope.fresh();
  const handler = piece`({ data }) => {\nif (data !== ${id}) return;${callback(scope, 'posted')}}`;
  return statement`window.addEventListener('message', ${handler});\nwindow.postMessage(${id}, '*');`;
}

export const browser = {
  // Short, since they pass in real time.
  delays: [[0], [0, 0, 1], [0, 0, 1, 2], [0, 0, 15], [0, 10, 10, 20]],

  microtask,

  defer(scope, body) {
    scope.spend(1);
    return timeout(scope, body);
  },

  macrotask: (scope) =>
    scope.dice.choose([
      ...timers(scope),
      costing(scope, 1, 1.5, () => channel(scope, 1, onMessageProperty)),
      costing(scope, 2, 0.6, () => channel(scope, 2, onMessageProperty)),
      costing(scope, 1, scope.times === 1 && 1.5, () => windowMessage(scope)),
      costing(scope, 1, 2.5, () => statement`${postTask(scope)};`),
      frame(scope, () => statement`requestAnimationFrame(() => {${callback(scope, 'frame')}});`),
    ]),

  taskPromise: (scope) =>
    scope.dice.choose([
      costing(scope, 1, 5, () => sleep(scope)),
      costing(scope, 1, 1.5, () => postTask(scope)),
      frame(scope, () => promise`new Promise((resolve) => requestAnimationFrame(() => resolve()))`),
    ]),

  statements(scope) {
    const { dice } = scope;
    const listen = (inner) => {
      const options = dice.pick(['', '', '', ', true', ', { once: true }']);
      return statement`${dice.pick(['box', 'button'])}.addEventListener('click', () => {${callback(inner, 'click')}}${options});`;
    };
    const observe = (inner) => {
      const body = callback(inner, 'mutations', 'records.length');
      return statement`new MutationObserver((records) => {${body}}).observe(box, { attributes: true, childList: true, subtree: true });`;
    };
    return [
      clearTimer(scope),
      ...events(scope, 'click', 1.5, listen, [
        'button.click()',
        "button.dispatchEvent(new Event('click'))",
        "button.dispatchEvent(new Event('click', { bubbles: true }))",
      ]),
      ...events(scope, 'observer', 1.5, observe, [
        "box.setAttribute('title', 'changed')",
        "button.textContent = 'changed'",
        "box.appendChild(document.createElement('p'))",
      ]),
    ];
  },

  listeners: (scope) => ({
    uncaught: () => listener(scope, 'window.addEventListener', 'error', 'event', ['event.error']),
    unhandled: () => listener(scope, 'window.addEventListener', 'unhandledrejection', 'event', ['event.reason']),
    handledLate: () => listener(scope, 'window.addEventListener', 'rejectionhandled', 'event', ['event.reason']),
  }),
};
