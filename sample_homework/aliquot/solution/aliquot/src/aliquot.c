#include <stdio.h>

static long sum_of_proper_divisors(long number) {
  long sum = 0;
  for (long divisor = 1; divisor <= number / 2; divisor++) {
    sum += number % divisor == 0 ? divisor : 0;
  }
  return sum;
}

/* Reads a start, the longest sequence to print (0 for no limit), and f to print it in full or l for its length. */
int main(void) {
  long number, longest, length = 0;
  char mode;
  if (scanf("%ld %ld %c", &number, &longest, &mode) != 3) {
    return 1;
  }
  for (; longest == 0 || length < longest; length++) {
    if (mode == 'f') {
      printf("%ld\n", number);
    }
    if (number == 0) {
      break;
    }
    number = sum_of_proper_divisors(number);
  }
  if (mode == 'l') {
    printf("Length of aliquot sequence: %ld\n", length);
  }
  return 0;
}
