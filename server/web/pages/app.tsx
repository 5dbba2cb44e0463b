import './styles/base.css';
import './styles/controls.css';
import './styles/surfaces.css';
import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { connect, redeemKey } from './api/about';
import { cache } from './api/cache';
import { App } from './views/shell/App';

void connect();
// A new link from `fray open` may be pasted into a tab that is open already.
addEventListener('hashchange', redeemKey);

render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
  document.getElementById('app') ?? document.body,
);
