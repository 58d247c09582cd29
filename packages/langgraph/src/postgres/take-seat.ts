interface Room {
  taken: number;
  readonly waiting: (() => void)[];
}

const rooms = new WeakMap<object, Room>();

/**
 * Waits until fewer than `seats` holds use the pool, and gives the function that ends this one. Were every
 * connection held, an effect that queries the same pool would wait for ever.
 */
export async function takeSeat(pool: object, seats: number): Promise<() => void> {
  const room = rooms.get(pool) ?? { taken: 0, waiting: [] };
  rooms.set(pool, room);
  if (room.taken < Math.max(1, seats)) room.taken++;
  else await new Promise<void>((resolve) => room.waiting.push(resolve));
  return () => {
    const next = room.waiting.shift();
    if (next) next();
    else room.taken--;
  };
}
