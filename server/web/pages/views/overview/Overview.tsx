export function Overview(): null {
  return null;
}
