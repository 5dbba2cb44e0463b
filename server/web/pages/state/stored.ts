import { effect, signal, type Signal } from '@preact/signals';

/** A value that the browser remembers, and that all the workbench's tabs share. */
export function stored(key: string): Signal<string> {
  const value = signal(localStorage.getItem(key) ?? '');
  effect(() => (value.value ? localStorage.setItem(key, value.value) : localStorage.removeItem(key)));
  addEventListener('storage', (event) => {
    if (event.key === key) value.value = event.newValue ?? '';
  });
  return value;
}
