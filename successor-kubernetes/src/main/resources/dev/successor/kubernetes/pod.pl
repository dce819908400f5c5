# All that runs in a pod besides Chromium. Debian's base system has Perl, so the image needs nothing.
# Kubernetes would rewrite a dollar sign that is followed by a parenthesis or by another.
use strict;
use Config;
use Errno 'EACCES';
use Socket qw(AF_INET AF_INET6 SOCK_DGRAM);

my $SECONDS_TO_CONNECT = 20;
my $SECONDS_OF_SILENCE = 10;
my $NOT_CONFINED = 78;

sub refuse { print STDERR "@_\n"; exit $NOT_CONFINED }

sub install_filter {
  my ($machine) = split /-/, $Config{archname};
  my $prctl = {x86_64 => 157, aarch64 => 167}->{$machine}
    or refuse "the socket filter knows amd64 and arm64, but the node is $machine";
  my $filter = pack 'H*', $ENV{SOCKET_FILTER};
  my $program = pack 'S x6 P', length($filter) / 8, $filter;
  # PR_SET_NO_NEW_PRIVS, then PR_SET_SECCOMP. Children inherit both, and nothing lifts either.
  syscall($prctl, 38, 1, 0, 0, 0) == 0 && syscall($prctl, 22, 2, $program, 0, 0) == 0
    or refuse "the node did not take the socket filter: $!";
}

# A runtime may take a filter and not apply it. Only this filter answers with EACCES.
sub check_filter {
  for my $family (AF_INET, AF_INET6) {
    !socket(my $socket, $family, SOCK_DGRAM, 0) && $! == EACCES
      or refuse 'the socket filter is not in force: it did not refuse an internet socket';
  }
  syscall(425, 0, 0) < 0 && $! == EACCES
    or refuse 'the socket filter is not in force: it did not refuse io_uring';
}

# An image or a runtime can add a mount that the pod's spec does not show.
sub check_mounts {
  open my $mounts, '<', '/proc/self/mounts' or refuse "the mounts cannot be read: $!";
  while (<$mounts>) {
    my (undef, $path, undef, $options) = split;
    $path =~ s/\\([0-7]{3})/chr oct $1/ge;
    next if $options !~ /^rw\b/ || $path =~ m{^/tmp\z|^/(dev|proc)(/|\z)};
    refuse "$path is mounted writable" if $path eq '/' || -w $path;
  }
}

# The first process, with which the pod ends. It lives only while its lease is renewed.
sub hold_lease {
  $SIG{CHLD} = 'IGNORE';
  $SIG{USR1} = sub { alarm $SECONDS_OF_SILENCE };
  $SIG{TERM} = $SIG{ALRM} = sub { exit 0 };
  alarm $SECONDS_TO_CONNECT;
  # The browser could otherwise reach the pod's log through /proc.
  close STDOUT;
  close STDERR;
  sleep 1 while 1;
}

# Starts Chromium, which reads DevTools from descriptor 3 and writes it to 4. What the host sends
# renews the lease, and is passed on without the heartbeats.
sub run_browser {
  syswrite STDOUT, "confined\n";
  pipe my $commands, my $relay or die "pipe: $!";
  $SIG{CHLD} = $SIG{PIPE} = my $end = sub { kill TERM => 1; exit 0 };
  if (!(fork // die "fork: $!")) {
    open STDIN, '<&', $commands or die "stdin: $!";
    exec '/bin/sh', '-c', 'HOME=/tmp LC_CTYPE=C.UTF-8 exec "$0" "$@" 3<&0 4>&1 </dev/null >&2', @_;
    die "exec: $!";
  }
  close $commands;
  select $relay;
  $| = 1;
  my $renewed = 0;
  while (sysread STDIN, my $bytes, 65536) {
    if ($renewed != time) { $renewed = time; kill USR1 => 1 }
    print $bytes =~ tr/\x01//dr;
  }
  $end->();
}

# The first process is confined too, since the browser has the same user and could take it over.
install_filter;
check_filter;
check_mounts;
@ARGV ? run_browser(@ARGV) : hold_lease;
