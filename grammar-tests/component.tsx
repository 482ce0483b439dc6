export const Save = <T,>({ save }: Props<T>) => (
  <button onClick={() => setTimeout(save as Handler)}> {/* … */ null // => timer setTimeout
  }</button>
);
