document.querySelector('form').addEventListener('submit', async (event) => {
  await Promise.resolve();
  event.preventDefault();
});
