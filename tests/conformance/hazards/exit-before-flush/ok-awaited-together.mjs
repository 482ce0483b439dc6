import { writeFile } from 'node:fs/promises';
const writes = ['a', 'b'].map((name) => writeFile(name, name));
await Promise.all(writes);
process.exit(0);
