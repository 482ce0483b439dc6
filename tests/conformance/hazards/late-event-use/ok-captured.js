document.querySelector('button').addEventListener('click', async (event) => {
  const button = event.currentTarget;
  await fetch('/save');
  button.disabled = false;
  event.target.focus();
});
