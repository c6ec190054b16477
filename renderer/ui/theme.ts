import { create } from 'zustand';

export type Theme = 'light' | 'dark';

/** The theme in force. Whatever paints with `token` repaints when it changes. */
export const useTheme = create<Theme>(() => 'light');

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset['theme'] = theme;
  useTheme.setState(theme, true);
}

/** A CSS token's present value, for what is painted outside CSS. */
export function token(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  // The build shortens colours such as #ffffff, and Monaco's token rules take only the long form.
  return /^#\w{3,4}$/.test(value) ? value.replaceAll(/\w/g, '$&$&') : value;
}
