// What `boot.js` gives each file, beside `require` and `module`. A file that starts with `// @ts-check` is type-checked.

/** Node's major version, or 0 in a browser. */
declare module 'version' {
  const version: number;
  export = version;
}
