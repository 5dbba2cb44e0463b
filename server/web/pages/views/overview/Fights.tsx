export function Fights(): null {
  return null;
}
