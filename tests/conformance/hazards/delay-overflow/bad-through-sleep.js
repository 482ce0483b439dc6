const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
export async function renew(certificate) { await sleep(60 * 24 * 3600); await certificate.renew(); }
