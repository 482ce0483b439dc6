window.onmousedown = () => console.log('down');
document.body.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
console.log('end');
