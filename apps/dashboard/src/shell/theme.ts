const KEY = 'muster-theme';

export function currentTheme(): string {
  return localStorage.getItem(KEY) ?? '';
}

/** `light`, `dark`, or empty for the system's. */
export function applyTheme(theme: string = currentTheme()): void {
  localStorage.setItem(KEY, theme);
  document.documentElement.dataset.theme = theme;
}
