// The names that an ES module can import from CommonJS. Node finds them in the text, without running it.
'use strict';

const COMMENT_OR_STRING = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?\*\//g;
const ASSIGNED = /\bexports\s*(?:\.\s*([\w$]+)|\[\s*['"](.+?)['"]\s*\])\s*=/g;
const DEFINED = /\bdefineProperty\(\s*(?:module\.)?exports\s*,\s*['"](.+?)['"]/g;
const LITERAL = /\bmodule\s*\.\s*exports\s*=\s*\{/g;
/** Node reads an object literal only as long as each value is a single word. */
const ENTRY = /\s*(?:\.\.\.[\w$]+|(?:([\w$]+)|['"](.+?)['"])\s*(?::\s*[a-z_$][\w$]*|(?![\s\w$]*:)))(,?)/iy;
const FORWARDS = /(\bexports\s*=|\.\.\.|__export\w*\()\s*require\(|\bObject\.keys\(/;

/** Undefined if the file may pass on the names of another. @type {(source: string) => Set<string> | undefined} */
function exportedNames(source) {
  const code = source.replace(COMMENT_OR_STRING, '$1');
  if (FORWARDS.test(code) && code.includes('require(')) return undefined;
  const matches = [...ASSIGNED[Symbol.matchAll](code), ...DEFINED[Symbol.matchAll](code)];
  for (const { 0: opening, index } of LITERAL[Symbol.matchAll](code)) {
    ENTRY.lastIndex = index + opening.length;
    for (let entry = ENTRY.exec(code); entry; entry = entry[3] && ENTRY.exec(code)) matches.push(entry);
  }
  return new Set(matches.map((match) => match[1] ?? match[2]).filter(Boolean));
}

module.exports = { exportedNames };
