requestIdleCallback(async () => {
  setTimeout(() => console.log('timer'));
  await scheduler.yield();
  console.log('after yield');
});
