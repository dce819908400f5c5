// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// A test fixture that stands in for the token, the stake manager and each of the registry's modules.
contract FixturePart {
    uint8 public constant decimals = 18;
    address public immutable token;

    constructor(address token_) {
        token = token_;
    }
}

/// A test fixture that answers as a Jobs v0 registry does. It holds no funds, validates nothing and
/// settles nothing. Deploy it on a disposable chain only.
contract FixtureRegistry {
    struct Job {
        address employer;
        address worker;
        uint128 reward;
        uint96 stake;
        uint128 unused;
        bytes32 alsoUnused;
        bytes32 resultHash;
        bytes32 specHash;
        // Bits 0-2 are the state, 77-140 the deadline, and 141-204 the time of assignment.
        uint256 packed;
    }

    uint256 private constant CREATED = 1;
    uint256 private constant APPLIED = 2;

    uint256 public constant version = 2;
    bool public constant paused = false;

    /// Token, stake, validation, identity, configuration, lifecycle and settlement.
    address[7] public parts;
    mapping(uint256 => Job) public jobs;
    uint256 public jobCount;

    event AgentAssigned(uint256 indexed jobId, address indexed agent, string subdomain);

    constructor() {
        for (uint256 i = 0; i < parts.length; i++) {
            parts[i] = address(new FixturePart(parts[0]));
        }
    }

    function stakeManager() external view returns (address) {
        return parts[1];
    }

    function validationModule() external view returns (address) {
        return parts[2];
    }

    function identityRegistry() external view returns (address) {
        return parts[3];
    }

    function implementationModules() external view returns (address[3] memory) {
        return [parts[4], parts[5], parts[6]];
    }

    function create(bytes32 specHash) external {
        Job storage job = jobs[++jobCount];
        job.employer = msg.sender;
        job.reward = 100;
        job.specHash = specHash;
        job.packed = CREATED | ((block.timestamp + 30 days) << 77);
    }

    function take(uint256 jobId) external {
        Job storage job = advance(jobId, CREATED);
        job.worker = msg.sender;
        job.packed |= block.timestamp << 141;
        emit AgentAssigned(jobId, msg.sender, "fixture");
    }

    function submit(uint256 jobId, bytes32 resultHash) external {
        Job storage job = advance(jobId, APPLIED);
        require(job.worker == msg.sender, "only the worker may submit");
        job.resultHash = resultHash;
    }

    function advance(uint256 jobId, uint256 from) private returns (Job storage job) {
        job = jobs[jobId];
        require(job.packed & 7 == from, "the job is in another state");
        job.packed++;
    }
}
