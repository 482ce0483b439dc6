// The callbacks run after the loops have ended.
// They share one `var`, but each has its own `let`.
for (var shared = 0; shared < 3; shared++) {
  setTimeout(() => console.log('var', shared), 0);
}
for (let own = 0; own < 3; own++) {
  setTimeout(() => console.log('let', own), 0);
}
