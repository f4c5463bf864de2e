package office;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A Java object that is a process variable. */
public class Claim implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<String> notes = new ArrayList<>();
  private long total;

  public Claim(long total) {
    this.total = total;
  }

  public long getTotal() {
    return total;
  }

  public boolean exceeds(long limit) {
    return total > limit;
  }

  public void add(String note, long amount) {
    notes.add(note);
    total += amount;
  }

  @Override
  public String toString() {
    return "claim of " + total + " " + notes;
  }
}
