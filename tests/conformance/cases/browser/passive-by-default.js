document.addEventListener('wheel', (event) => event.preventDefault());
console.log(document.dispatchEvent(new Event('wheel', { cancelable: true })));
