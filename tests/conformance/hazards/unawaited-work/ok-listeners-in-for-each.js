export function watch(buttons, save) {
  let saved = 0;
  buttons.forEach((button) => button.addEventListener('click', async () => { saved += 1; await save(); }));
  return () => saved;
}
