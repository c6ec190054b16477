import { create } from 'zustand';

import { usePreferences } from './preferences';

export type Theme = 'light' | 'dark';

/** The theme in force. Whatever paints with `token` repaints when it changes. */
export const useTheme = create<Theme>(() => 'light');

export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    const chosen = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
    document.documentElement.dataset['theme'] = chosen;
    useTheme.setState(chosen, true);
  };
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}

/** A CSS token's present value, for what is painted outside CSS. */
export function token(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  // The build shortens colours such as #ffffff, and Monaco's token rules take only the long form.
  return /^#\w{3,4}$/.test(value) ? value.replaceAll(/\w/g, '$&$&') : value;
}
