package agendum.bench;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The peer's PostgreSQL database, behind a connection pool. */
final class Database implements AutoCloseable {
  private static final int POOL = 16;

  /** A job may hold two connections at once: with fewer than this, Flowable can deadlock. */
  private static final int POOL_WITH_JOBS = 40;

  private final HikariDataSource pool = new HikariDataSource();

  Database(String jdbcUrl) {
    pool.setJdbcUrl(jdbcUrl);
    pool.setAutoCommit(false);
    pool.setMaximumPoolSize(POOL_WITH_JOBS); // Warming mixes all shapes.
  }

  DataSource pool() {
    return pool;
  }

  void sizePoolFor(Shape shape) {
    int size = shape.jobs() ? POOL_WITH_JOBS : POOL;
    if (size != pool.getMaximumPoolSize()) {
      pool.setMaximumPoolSize(size);
      pool.setMinimumIdle(size);
      pool.getHikariPoolMXBean().softEvictConnections();
    }
  }

  void analyze() throws SQLException {
    execute("ANALYZE");
  }

  /** Removes every instance, live or ended. Deployments and the planner's statistics stay. */
  void clear() throws SQLException {
    execute(
        """
        DO $$ BEGIN EXECUTE (
          SELECT 'TRUNCATE ' || string_agg(tablename, ', ') FROM pg_tables
          WHERE tablename ~ '^act_(ru|hi)_' AND tablename <> 'act_ru_jobdef'
        ); END $$
        """);
  }

  /** Removes dead rows, and gives the size of all tables with their indexes. */
  long compact() throws SQLException {
    execute("VACUUM FULL");
    var sql = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables";
    try (var connection = pool.getConnection();
        var statement = connection.createStatement();
        var size = statement.executeQuery(sql)) {
      size.next();
      return size.getLong(1);
    }
  }

  private void execute(String sql) throws SQLException {
    try (var connection = pool.getConnection();
        var statement = connection.createStatement()) {
      connection.setAutoCommit(true);
      statement.execute(sql);
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
