import { writeFile } from 'node:fs/promises';
async function saveReport(report) { await writeFile('report.json', JSON.stringify(report)); }
export function finish(report) {
  saveReport(report);
  process.exit(report.failures ? 1 : 0);
}
