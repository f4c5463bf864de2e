package office;

import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** The application's own table. */
@Component
public class Ledger {
  private final JdbcTemplate database;

  Ledger(JdbcTemplate database) {
    this.database = database;
    database.execute("create table if not exists ledger (id serial, claim text, entry text)");
  }

  public void write(String claim, String entry) {
    database.update("insert into ledger (claim, entry) values (?, ?)", claim, entry);
  }

  /** Holds the claim's rows until the transaction ends, and fails at once if another has them. */
  public List<String> lock(String claim) {
    String sql = "select entry from ledger where claim = ? order by id for update nowait";
    return database.queryForList(sql, String.class, claim);
  }
}
