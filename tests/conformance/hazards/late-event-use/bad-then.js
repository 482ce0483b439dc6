document.querySelector('a').addEventListener('click', (event) => {
  fetch('/allowed').then((reply) => { if (!reply.ok) event.preventDefault(); });
});
