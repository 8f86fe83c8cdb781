package permafrost.peer;

/**
 * A way in which two worlds have come to disagree about their past, as one of them sees it. The
 * names are stored and sent.
 */
enum Fork {
  NONE(""),
  WE_WENT_BACK("this world was restored or copied, and has forgotten messages that %s remembers"),
  THEY_WENT_BACK("%s was restored or copied, and has forgotten messages that this world remembers"),
  TWO_OF_US("%s has heard two running worlds with this world's name"),
  TWO_OF_THEM("two running worlds call themselves %s");

  private final String explanation;

  Fork(String explanation) {
    this.explanation = explanation;
  }

  /** The same fork as the other world sees it. */
  Fork mirrored() {
    return switch (this) {
      case NONE -> NONE;
      case WE_WENT_BACK -> THEY_WENT_BACK;
      case THEY_WENT_BACK -> WE_WENT_BACK;
      case TWO_OF_US -> TWO_OF_THEM;
      case TWO_OF_THEM -> TWO_OF_US;
    };
  }

  String explain(String peer) {
    return explanation.formatted(peer);
  }
}
