import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import '../ui/tokens.css';
import '../ui/layout.css';
import '../ui/controls.css';
import '../ui/content.css';

/** Shows a page in the `<div id="page">` of its index.html. */
export function mount(page: ReactNode): void {
  createRoot(document.getElementById('page') as HTMLElement).render(page);
}
