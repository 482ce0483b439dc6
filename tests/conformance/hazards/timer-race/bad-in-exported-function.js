export function flash(banner) {
  setTimeout(() => setTimeout(() => banner.show(), 100), 100);
  setTimeout(() => banner.hide(), 201);
}
