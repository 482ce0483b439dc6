export function Save({ save }: { save: () => Promise<void> }) {
  async function onClick(event: React.MouseEvent<HTMLButtonElement>) {
    await save();
    event.currentTarget.disabled = false;
  }
  return <button onClick={onClick}>Save</button>;
}
