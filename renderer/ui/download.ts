/** Long enough for the user to choose where it goes. */
const LINK_LIFETIME = 600_000;

/** Hands a file to the browser, or to the desktop's dialog for saving. */
export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME);
}
