package bank_account;

import edu.illinois.cs.cs125.questioner.lib.Correct;

/*
 * Create a public class `Account`. A new account holds no money. It has these public methods:
 *
 * - `void deposit(int amount)` adds money.
 * - `boolean withdraw(int amount)` takes money out if there is enough, and returns whether it did.
 * - `long balance()` returns what the account holds.
 *
 * Both `deposit` and `withdraw` throw an `IllegalArgumentException` unless the amount is positive.
 */
@Correct(name = "Bank Account", author = "staff@example.edu", version = "1")
public class Account {
  private long balance;

  public void deposit(int amount) {
    requirePositive(amount);
    balance += amount;
  }

  public boolean withdraw(int amount) {
    requirePositive(amount);
    if (amount > balance) {
      return false;
    }
    balance -= amount;
    return true;
  }

  public long balance() {
    return balance;
  }

  private static void requirePositive(int amount) {
    if (amount <= 0) {
      throw new IllegalArgumentException("the amount must be positive");
    }
  }
}
