const jobs = [];
setTimeout(() => jobs.push('job'), 10);
(async () => {
  while (true) {
    const job = jobs.shift();
    if (job) return console.log(job);
    await Promise.resolve();
  }
})();
