import { MediaQuery } from 'svelte/reactivity';

const dark = new MediaQuery('prefers-color-scheme: dark');

/** Whatever reads this in an effect runs again when the theme changes. */
export function themeColour(name: string): string {
  void dark.current;
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}
