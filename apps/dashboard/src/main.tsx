import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/pages.css';
import './styles/session.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queries } from './api/client.js';
import { App } from './shell/app.js';
import { applyTheme } from './shell/theme.js';

applyTheme();
// After an upgrade, the files that an open tab has yet to load are gone.
addEventListener('vite:preloadError', () => {
  void fetch('/healthz').then(
    ({ ok }) => ok && performance.now() > 10_000 && location.reload(),
    () => undefined,
  );
});

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
);
