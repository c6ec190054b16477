import { usePreferences } from './preferences';
import { applyTheme } from './theme';

/** Keeps to the theme of the preferences, which may be the system's. */
export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    applyTheme(theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme);
  };
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}
