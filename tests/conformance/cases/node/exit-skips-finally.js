try {
  process.exit(2);
} catch (e) {
  console.log('c');
} finally {
  console.log('f');
}
