console.log(window.event, window.parent === window, frames === window);
addEventListener('ping', () => console.log(event.type));
dispatchEvent(new Event('ping'));
for (const method of [document.createElement, document.body.appendChild]) {
  try {
    method('a');
  } catch (error) {
    console.log(error.message);
  }
}
