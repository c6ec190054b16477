const STORAGE_KEY = 'espalier.token';

/**
 * The token of this launch of `serve`. It arrives in the address's fragment, and moves to storage
 * so that it outlives a reload without showing in bookmarks or screenshots. Every tab shares that
 * storage, so opening a new launch's address also revives the tabs of the last one.
 */
export function currentToken(): string {
  const arrived = new URLSearchParams(location.hash.slice(1)).get('token');
  if (arrived !== null) {
    localStorage.setItem(STORAGE_KEY, arrived);
    history.replaceState(history.state, '', location.pathname + location.search);
  }
  return localStorage.getItem(STORAGE_KEY) ?? '';
}
