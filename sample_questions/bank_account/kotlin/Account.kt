package bank_account.kotlin

import edu.illinois.cs.cs125.questioner.lib.AlsoCorrect

/*
 * Create a class `Account`. A new account holds no money. It has these functions:
 *
 * - `deposit(amount: Int)` adds money.
 * - `withdraw(amount: Int): Boolean` takes money out if there is enough, and returns whether it did.
 * - `balance(): Long` returns what the account holds.
 *
 * Both `deposit` and `withdraw` should `require` a positive amount.
 */
@AlsoCorrect
class Account {
  private var balance = 0L

  fun deposit(amount: Int) {
    require(amount > 0)
    balance += amount
  }

  fun withdraw(amount: Int): Boolean {
    require(amount > 0)
    if (amount > balance) {
      return false
    }
    balance -= amount
    return true
  }

  fun balance(): Long = balance
}
