scheduler.postTask(() => console.log('bg'), { priority: 'background' });
scheduler.postTask(() => console.log('uv')).then(() => console.log('then'));
scheduler.postTask(
  async () => {
    console.log('ub');
    await scheduler.yield();
    console.log('ub2');
  },
  { priority: 'user-blocking' },
);
setTimeout(() => console.log('t'));
scheduler.postTask(() => console.log('d'), { delay: 40 });
