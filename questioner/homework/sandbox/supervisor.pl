# Process 1 of the sandbox. It reports the command's raw wait status, which bubblewrap would fold into one number.
# Perl starts in a millisecond, and is wherever bubblewrap is. When this exits, the kernel ends the rest.
my ($descriptor, $folder, @command) = @ARGV;
open(my $grader, "+<&=", $descriptor) or exit 1;
syswrite($grader, "ready\n");
sysread($grader, my $go, 1) or exit 1;
my $child = fork() // exit 1;
if ($child == 0) {
    $SIG{$_} = "DEFAULT" for qw(FPE PIPE XFSZ INT QUIT HUP);
    chdir($folder) or syswrite($grader, "cwd $!\n"), exit 1;
    $ENV{PWD} = $folder;
    exec { $command[0] } @command or syswrite($grader, "cmd $!\n"), exit 1;
}
1 while wait() != $child;
syswrite($grader, "status $?\n");
