package dev.successor.browser.network;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sorts IP addresses, given as their 4 or 16 bytes, by IANA's special-purpose registries. It looks
 * nothing up and connects to nothing.
 */
final class AddressSpace {
  // All else in IPv6 is local, multicast, reserved, or an IPv4 address in disguise.
  private static final List<Block> UNICAST = blocks("0.0.0.0/0", "2000::/3");

  private static final List<Block> PRIVATE =
      blocks(
          "10.0.0.0/8",
          "100.64.0.0/10",
          "127.0.0.0/8",
          "172.16.0.0/12",
          "192.168.0.0/16",
          "::1/128",
          "fc00::/7");

  private static final List<Block> SPECIAL =
      blocks(
          "0.0.0.0/8", // this network
          "169.254.0.0/16", // link-local, where clouds keep their metadata
          "192.0.0.0/24", // protocol assignments
          "192.0.2.0/24", // documentation
          "192.88.99.0/24", // 6to4 relays
          "198.18.0.0/15", // benchmarking
          "198.51.100.0/24", // documentation
          "203.0.113.0/24", // documentation
          "224.0.0.0/4", // multicast
          "240.0.0.0/4", // reserved, and broadcast
          "2001::/23", // protocol assignments, Teredo among them
          "2001:db8::/32", // documentation
          "2002::/16", // 6to4
          "3fff::/20"); // documentation

  private static final List<Block> PUBLIC_WITHIN_SPECIAL =
      blocks(
          "192.0.0.9/32",
          "192.0.0.10/32",
          "2001:1::1/128",
          "2001:1::2/128",
          "2001:1::3/128",
          "2001:3::/32",
          "2001:4:112::/48",
          "2001:20::/28",
          "2001:30::/28");

  private static final Block NAT64 = Block.parse("64:ff9b::/96");

  private AddressSpace() {}

  /** Tells whether an address is one host's on the public internet. */
  static boolean isPublic(byte[] address) {
    if (NAT64.contains(address)) {
      return isPublic(Arrays.copyOfRange(address, 12, 16));
    }
    return within(UNICAST, address)
        && !isPrivate(address)
        && (!within(SPECIAL, address) || within(PUBLIC_WITHIN_SPECIAL, address));
  }

  /** Tells whether an address is this machine's or on a private network. Link-local is neither. */
  static boolean isPrivate(byte[] address) {
    return within(PRIVATE, address);
  }

  private static boolean within(List<Block> blocks, byte[] address) {
    return blocks.stream().anyMatch(block -> block.contains(address));
  }

  private static List<Block> blocks(String... cidrs) {
    return Stream.of(cidrs).map(Block::parse).toList();
  }

  private static final class Block {
    private final byte[] base;
    private final int bits;

    private Block(byte[] base, int bits) {
      this.base = base;
      this.bits = bits;
    }

    static Block parse(String cidr) {
      String[] parts = cidr.split("/", 2);
      try {
        return new Block(
            InetAddress.getAllByName(parts[0])[0].getAddress(), Integer.parseInt(parts[1]));
      } catch (UnknownHostException e) {
        throw new AssertionError("a literal address is never looked up", e);
      }
    }

    boolean contains(byte[] address) {
      if (address.length != base.length) {
        return false;
      }
      int index = Arrays.mismatch(address, base);
      if (index < 0) {
        return true;
      }
      int difference = (address[index] ^ base[index]) & 0xff;
      return index * 8 + Integer.numberOfLeadingZeros(difference << 24) >= bits;
    }
  }
}
