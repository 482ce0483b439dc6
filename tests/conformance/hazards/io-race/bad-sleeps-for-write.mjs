import { readFile, writeFile } from 'node:fs/promises';
writeFile('out.txt', 'data');
await new Promise((resolve) => setTimeout(resolve, 200));
console.log(await readFile('out.txt', 'utf8'));
