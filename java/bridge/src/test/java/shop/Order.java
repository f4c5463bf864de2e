package shop;

import java.io.Serializable;

/** An application's own class. */
public class Order implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Stage {
    NEW,
    PAID;

    public boolean isSettled() {
      return this == PAID;
    }
  }

  private int total;
  private Stage stage = Stage.NEW;

  public Order(int total) {
    this.total = total;
  }

  public int getTotal() {
    return total;
  }

  public boolean isLarge() {
    return total > 100;
  }

  public Stage getStage() {
    return stage;
  }

  public void setStage(Stage stage) {
    this.stage = stage;
  }

  public void add(int amount) {
    total += amount;
  }
}
