package permafrost.peer;

import permafrost.value.CoolList;
import permafrost.world.Codec;

/** Names a message or a packet: the run that made it, and its number, counted from 1. */
record Mark(long run, long number) {
  /** Stands before the first. */
  static final Mark NONE = new Mark(0, 0);

  static final class MarkCodec implements Codec<String, Mark> {
    @Override
    public Object encode(Mark mark) {
      return CoolList.of(mark.run, mark.number);
    }

    @Override
    public Mark decode(String peer, Object value) {
      CoolList row = (CoolList) value;
      return new Mark((Long) row.get(0), (Long) row.get(1));
    }
  }
}
